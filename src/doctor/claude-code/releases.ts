/** The first release with each of these, for facts that the catalogue has no behaviour for. */
export const FIRST_RELEASE = {
  safeMode: "2.1.169",
  rootLocalSettings: "2.1.211",
  readRuleDeniesWrites: "2.1.228",
};
