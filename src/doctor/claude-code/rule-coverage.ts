import picomatch from "picomatch";

/** Whether everything that the path pattern `inner` names is also named by `outer`. */
function coversPath(outer: string, inner: string): boolean {
  const [glob = "", path = ""] = [outer, inner].map((each) =>
    each.replace(/^\.\//, "").replace(/\/$/, ""),
  );
  if (glob === path) return true;
  const isRelative = !/^[~/]/.test(path);
  if (!glob || isRelative === /^[~/]/.test(glob)) return false;
  // As in `.gitignore`, a name with no slash matches at any depth, and a folder covers its contents.
  const anchored = glob.includes("/") ? glob : `**/${glob}`;
  const options = { dot: true, nobrace: true, noextglob: true, nonegate: true };
  return picomatch([anchored, `${anchored}/**`], options)(path.replaceAll("**", "*/*"));
}

function coversCommand(outer: string, inner: string): boolean {
  const [wider = "", narrower = ""] = [outer, inner].map((each) => each.replace(/:\*$/, " *"));
  return (
    wider === narrower || (wider.endsWith("*") && `${narrower} `.startsWith(wider.slice(0, -1)))
  );
}

/** Whether one of the deny rules already denies all that `rule` would. */
export function isDeniedBy(denyRules: string[], rule: string): boolean {
  const [, tool = "", inner] = /^(\w+)(?:\((.*)\))?$/s.exec(rule) ?? [];
  const covers = /^(Read|Edit)$/.test(tool) ? coversPath : coversCommand;
  return denyRules.some((other) => {
    if ([rule, tool, `${tool}(*)`].includes(other)) return true;
    const isSameTool = other.startsWith(`${tool}(`) && other.endsWith(")");
    return isSameTool && inner !== undefined && covers(other.slice(tool.length + 1, -1), inner);
  });
}
