import * as fc from "fast-check";

const oneOf = (...choices) => fc.constantFrom(...choices);
const joined = (...parts) => fc.tuple(...parts).map((all) => all.filter(Boolean).join(" "));
const quote = (text) => `'${text.replaceAll("'", "''")}'`;
const doubleQuote = (text) => `"${text.replace(/["$`]/g, "`$&")}"`;

const spellings = (word) =>
  oneOf(
    word,
    word,
    word,
    quote(word),
    doubleQuote(word),
    `(${quote(word)})`,
    `$(Write-Output ${quote(word)})`,
    `"$(${quote(word)})"`,
    `(${quote(word[0])} + ${quote(word.slice(1))})`,
    `('{0}' -f ${quote(word)})`,
    `@(${quote(word)})`,
  );

const spelled = (...words) => oneOf(...words).chain(spellings);

const simple = fc.oneof(
  {
    weight: 3,
    arbitrary: joined(
      oneOf("git", "git", "& git", "& 'git'", ". git", "g''it", "& (Get-Command git)"),
      spelled("push", "push", "push", "pull"),
      oneOf("", "origin", "`\n"),
      spelled("-f", "--force", "--force-with-lease", "-v", "-u"),
    ),
  },
  oneOf(
    "git push $F",
    'git push "$f"',
    "git push $env:F",
    "& $G push -f",
    "git push @args",
    "git push $_",
    "git @words",
    "up",
    "$F = '-f'",
    "$f = '-v'",
    "$env:F = '-f'",
    "Set-Variable F '-f'",
    "$G = 'git'",
    "$G = 'echo'",
    "$words = @('push')",
    "$words += '-f'",
    "function up { git push $F }",
    "Start-Process git 'push', '-f' -Wait",
  ),
);

const CONSTRUCTS = [
  (a) => `& { ${a}\n}`,
  (a) => `. { ${a}\n} > $null`,
  (a) => `& { ${a}\n} -f`,
  (a) => `$x = $( ${a}\n)`,
  (a) => `@( ${a}\n) | Out-Null`,
  (a) => `$null = @{ key = & { ${a}\n} }`,
  (a) => `foreach ($F in '-v', '-f') { ${a}\n}`,
  (a, _, name) => `for ($${name} = 0; $${name} -lt 2; $${name}++) { ${a}\n}`,
  (a) => `do { ${a}\n} while ($false)`,
  (a) => `'-v', '-f' | ForEach-Object { ${a}\n}`,
  (a) => `1 | ? { ${a}\n}`,
  (a) => `@(1, 2).ForEach({ ${a}\n})`,
  (a) => `switch ('-f') { '-f' { ${a}\n} }`,
  (a, _, name) => `function ${name} { ${a}\n}; ${name} -f`,
  (a, _, name) => `function ${name}($F) { ${a}\n}; ${name} '-f'`,
  (a, _, name) => `function ${name} { ${a}\n}`,
  (a, _, name) => `$${name} = { ${a}\n}; & $${name}`,
  (a, _, name) => `$${name} = { ${a}\n}`,
  (a) => `Invoke-Command { ${a}\n}`,
  (a) => `Invoke-Expression ${quote(a)}`,
  (a) => `${doubleQuote(a)} | iex`,
  (a) => `& ([scriptblock]::Create(${quote(a)}))`,
  (a) => `Write-Output ${doubleQuote(a)}`,
  (a) => `git commit -m ${quote(a)}`,
  (a) => `<# ${a.replaceAll("#>", "")} #> 1`,
  (a) => `@'\n${a.replaceAll("\n'@", "")}\n'@`,
  (a, b) => `${a}; ${b}`,
  (a, b) => `${a}\r\n${b}`,
  (a, b) => `. { ${a}\n} && . { ${b}\n}`,
  (a, b) => `. { ${a}\n} || . { ${b}\n}`,
  (a, b) => `if ($( ${a}\n; 1)) { ${b}\n}`,
  (a, b) => `if (1 -eq 2) { ${a}\n}\nelse { ${b}\n}`,
  (a, b) => `try { ${a}\n} catch { } finally { ${b}\n}`,
];

function statement(depth) {
  if (depth === 0) return simple;
  const inner = statement(depth - 1);
  const compound = fc
    .tuple(oneOf(...CONSTRUCTS), inner, inner)
    .map(([make, a, b]) => make(a, b, `f${depth}`));
  return fc.oneof(simple, { weight: 4, arbitrary: compound });
}

/** Scripts that may push by force, or only seem to. */
export const gitLines = fc
  .array(statement(3), { minLength: 1, maxLength: 3 })
  .map((all) => all.join("\n"));

const ARGUMENTS = String.raw`
  a -a --all -Name:x --name=x -n1 a,b a.b a\b C:\x\y ./a a>b a#b a=b a@b a:b 1.50 007 -1 -- - a'b c'd a"b c"d
  '' 'a''b' "a""b" 'a$s' "a$s" "$s.x" "$s\x" $s $s\x $s/x a$s $\{s}x $S $list @list "$list" $list[1] $null
  "a§"b" a§$s a§;b "§t" (1) ('a'+'b') $('x') @('a','b') "$($list[0])x" 'a'b "a"'b' $table.key $env:F --x="a§ b"
  “a” ‘a’ HEAD~1 HEAD^ +main 2>$null 2>&1 <#c#> ($list-join'+') "{0}" %a%`
  .replaceAll("$\\{", "${")
  .replaceAll("§", "`")
  .match(/(?:[^\s`'"]|`.|'[^']*'|"(?:`.|[^"`])*")+/g);

/** Calls of `stub` with arguments whose values the line shows. */
export const argumentLists = fc
  .uniqueArray(oneOf(...ARGUMENTS), {
    minLength: 1,
    maxLength: 4,
    selector: (arg) => (arg.startsWith("2>") ? "2>" : arg),
  })
  .map(
    (args) =>
      `$s = 'v w'; $list = 'p', 'q'; $table = @{ key = 'k' }; $env:F = 'e'; stub ${args.join(" ")}`,
  );

const anyCase = (...words) =>
  oneOf(...words).chain((word) => oneOf(word, word.toLowerCase(), word.toUpperCase()));
const file = oneOf(
  "db\\schema\\a.sql",
  ".\\db/schema/a.sql",
  "'db\\schema\\a.sql'",
  "db\\seed.sql",
  "c.txt",
  "out\\b.log",
);
const folder = oneOf("db", "db\\schema", "out");
const pathName = oneOf("", "-Path", "-LiteralPath", "-lit");
const extra = oneOf("", "", "-Force", "-fo", "-ea 0", "-Verbose", "-WhatIf");
const remove = anyCase("Remove-Item", "ri", "del", "erase", "rd");
const filter = oneOf(
  "-Filter *.sql",
  "-Filter *.log",
  "-Include *.SQL",
  "-Exclude a.*",
  "-Depth 1",
  "",
);

/** Cmdlets on the files of a scratch folder. Every path is relative, and none leads out of it. */
export const fileLines = fc.oneof(
  joined(
    remove,
    oneOf("* -Recurse", "db\\* -Recurse"),
    oneOf("-Exclude db, schema", "-Exclude out", "-Include *.sql", "-Include *.log"),
  ),
  joined(remove, extra, pathName, file),
  joined(remove, pathName, folder, anyCase("-Recurse", "-r", "-rec"), extra),
  joined(
    remove,
    oneOf("db\\*\\*.sql", "db\\*.sql", "*\\*.log", "db\\schema\\?.SQL", "c.txt, db\\schema\\*"),
  ),
  joined(
    anyCase("Set-Content", "Add-Content"),
    pathName,
    file,
    oneOf("x", "-Value x", "-va c.txt"),
    extra,
  ),
  joined(
    oneOf("'x' |", "gc db\\schema\\a.sql -Raw | % Length |"),
    anyCase("Out-File", "Set-Content", "Tee-Object"),
    file,
  ),
  joined(oneOf("'x'", "echo x"), oneOf(">", ">>", "*>"), file),
  joined(
    anyCase("Copy-Item", "cpi", "Move-Item", "mi"),
    oneOf("c.txt", "out\\b.log"),
    oneOf("", "-Destination", "-des"),
    oneOf("db", "db\\schema"),
    extra,
  ),
  joined(
    anyCase("Copy-Item", "Move-Item"),
    oneOf("-Destination out"),
    pathName,
    oneOf("db\\schema\\a.sql", "db\\seed.sql"),
  ),
  joined(anyCase("Rename-Item", "ren"), file, oneOf("new", "-NewName new")),
  joined(anyCase("Clear-Content", "Get-Content", "Test-Path", "gi"), pathName, file),
  joined(
    anyCase("gci", "dir"),
    oneOf("", ".", "db", "out"),
    oneOf("-Recurse -File"),
    filter,
    oneOf("| ri", "| % { ri $_.FullName }", "| measure"),
  ),
  joined(
    oneOf("gci -r -File | ?"),
    oneOf("Name -like a.*", "{ $_.Extension -ne '.sql' }", "{ $_.FullName -notmatch 'schema' }"),
    oneOf("| ri"),
  ),
  joined(
    oneOf("sl db;", "pushd db; popd;", "cd out; cd ../db;"),
    remove,
    oneOf("schema\\a.sql", "seed.sql"),
  ),
);
