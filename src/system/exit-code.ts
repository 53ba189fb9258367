export const EXIT = { fine: 0, finding: 1, badInput: 2 } as const;
