# Starts the abp-recipes runtime where hook lines run in PowerShell. Written by `abp-recipes install`.
param($folder, $platform, $job, $part = 1)

# Windows PowerShell would otherwise pass text in the console's code page.
$utf8 = New-Object Text.UTF8Encoding $false
$global:OutputEncoding = $utf8
try { [Console]::OutputEncoding = $utf8 } catch { <# A hook may have no console. #> }
$hookInput = (New-Object IO.StreamReader ([Console]::OpenStandardInput()), $utf8).ReadToEnd()

# A managed install has no start.cjs.
$entry = "$folder/start.cjs"
if (![IO.File]::Exists($entry)) { $entry = "$folder/runtime.cjs" }

# A project may pin an old Node, so the version managers' other releases are tried too.
$installed = "$env:NVM_HOME/v*", "$env:APPDATA/fnm/node-versions/*/installation", "$env:LOCALAPPDATA/Volta/tools/image/node/*", "$env:ProgramFiles/nodejs"
$nodes = @(Get-Command node -All -CommandType Application -ErrorAction Ignore | ForEach-Object Source)
$problem = 'abp-recipes needs Node {{oldestNode}} or later, and found none. Put one on PATH: it need not come first.'
foreach ($node in $nodes + @($installed | ForEach-Object { Convert-Path "$_/node.exe" -ErrorAction Ignore })) {
  $output = @($hookInput | & $node $entry $platform $job $part 2>&1)
  if ($LASTEXITCODE -eq 0) {
    $reply = $utf8.GetBytes(($output | Where-Object { $_ -is [string] }) -join "`n")
    [Console]::OpenStandardOutput().Write($reply, 0, $reply.Length)
    exit 0
  }
  if ("$(& $node --version)" -match '^v(\d+)' -and [int]$Matches[1] -ge {{oldestNode}}) {
    $problem = ($output | Select-Object -First 8) -replace '(?<=^.{300}).+' -join "`n"
    break
  }
}

# With the gate broken, the agent can still look at the cause and repair it.
if ($job -eq 'tool' -and $hookInput -cmatch '{{repairCall}}') { exit 0 }
[Console]::Error.WriteLine($problem)
if ($job -eq 'tool') { [Console]::Error.WriteLine('{{repairAdvice}}') }
throw 'The hook failed.'
