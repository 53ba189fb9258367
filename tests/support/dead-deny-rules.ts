const bash = (command) => ({ name: "Bash", input: { command } });
const write = (file_path) => ({ name: "Write", input: { file_path, content: "Text.\n" } });
const fetchPage = {
  name: "WebFetch",
  input: { url: "http://127.0.0.1:PORT/page", prompt: "Read." },
};

/** A deny rule that denies nothing, the rule that was meant, and a call that its author had in mind. */
export const DEAD_RULES = [
  ["Bash(git tag:latest)", "Bash(git tag *)", bash("git tag latest")],
  ["Bash(git branch:* new)", "Bash(git branch *)", bash("git branch -f new")],
  ["Bash(mkdir:-p)", "Bash(mkdir *)", bash("mkdir -p a")],
  ["Bash(rm -f:a0)", "Bash(rm -f *)", bash("rm -f a0")],
  ["Bash(command:touch a1)", "Bash(touch a1)", bash("touch a1")],
  ["Bash(touch a2", "Bash(touch a2)", bash("touch a2")],
  ["Bash (touch a3)", "Bash(touch a3)", bash("touch a3")],
  ["touch a4", "Bash(touch a4 *)", bash("touch a4")],
  ["Shell(touch a5)", "Bash(touch a5)", bash("touch a5")],
  ["Bsh(touch a6)", "Bash(touch a6)", bash("touch a6")],
  ["Bash(^touch a7.*)", "Bash(touch a7*)", bash("touch a7")],
  ["Bash( touch a8 )", "Bash(touch a8)", bash("touch a8")],
  ['Bash("touch a9")', "Bash(touch a9)", bash("touch a9")],
  ["Bash(touch b0 :*)", "Bash(touch b0:*)", bash("touch b0 x")],
  ["Bash(touch * b1:*)", "Bash(touch * b1*)", bash("touch x b1")],
  ["Edit(file_path:c0)", "Edit(c0)", write("c0")],
  ["Edit($HOME/c1)", "Edit(~/c1)", write("../home/c1")],
  ["Edit(c2:*)", "Edit(c2)", write("c2")],
  ["Edit(c3\\a)", "Edit(c3/a)", write("c3/a")],
  ["Update(c4)", "Edit(c4)", write("c4")],
  ["MultiEdit(c5)", "Edit(c5)", write("c5")],
  [
    "NotebookEdit(c6.ipynb)",
    "Edit(c6.ipynb)",
    {
      name: "NotebookEdit",
      input: { notebook_path: "c6.ipynb", new_source: "1", cell_type: "code", edit_mode: "insert" },
    },
  ],
  ["Glob(c7/**)", "Read(c7/**)", { name: "Glob", input: { pattern: "*", path: "c7" } }],
  ["WebFetch(127.0.0.1)", "WebFetch(domain:127.0.0.1)", fetchPage],
  ["WebFetch(http://127.0.0.1*)", "WebFetch(domain:127.0.0.1)", fetchPage],
  ["WebFetch(domain:http://127.0.0.1)", "WebFetch(domain:127.0.0.1)", fetchPage],
];

/** The same, where doctor cannot tell which rule was meant. */
export const DEAD_RULES_WITHOUT_FIX = [
  ["Edit(../home/d0)", "Edit(~/d0)", write("../home/d0")],
  ["Edit(*.{d1,d2})", "Edit(*.d1)", write("a.d1")],
  ["Edit(a.d3, a.d4)", "Edit(a.d3)", write("a.d3")],
  ["Edit($PWD/d5)", "Edit(d5)", write("d5")],
];
