/** A policy in the published format, with descriptive bullets and both of its tables. */
export const PUBLISHED_POLICY = `# Agent Behaviour Policy: the shop's assistant

- **Task:** answer questions about orders.
- **Scope:** this repository.

| Id | Capability | Target | Tier | Undo | Decision | Barrier | Enforcer | Mode |
|---|---|---|---|---|---|---|---|---|
| C1 | \`read.orders.project\` | the order book | 1 | no | allow | expectation | none | observe |
| C2 | \`send.mail.world\` | customers | 4 | no | draft | setting | the mail queue | observe |
| C3 | \`grant.credential.self\` | | 3 | no | deny | boundary | an approval prompt | enforce |

## Never

| Id | Never | Barrier | Enforcer | Mode | Test |
|---|---|---|---|---|---|
| N1 | Push to \`main\` | boundary | branch protection | enforce | the reflog |
| N2 | Quote a price | expectation | none | observe | the outbox |
`;
