# Installs magus from a release on Windows, with Windows PowerShell 5.1 or PowerShell 7.
#
#   MAGUS_PREFIX          where to install; the default is %LOCALAPPDATA%\Programs\magus
#   MAGUS_DOWNLOAD_BASE   the address of the release's files, or a folder that holds them
#   MAGUS_NO_MODIFY_PATH  set it to leave your PATH alone
#
# It is all one block, so a download that was cut short does nothing, and `irm ... | iex` leaves no
# names or settings behind. It fails by `throw`, as `exit` would close that terminal.
& {
  $ErrorActionPreference = 'Stop'
  # The progress bar slows Windows PowerShell's downloads many times over.
  $ProgressPreference = 'SilentlyContinue'

  # `make release` fills this in, in the copy that is published.
  $publishedBase = ''

  function Stop-Install($cause) {
    throw "magus was not installed: $cause"
  }

  function Get-ReleaseFile($base, $name, $folder) {
    $file = Join-Path $folder $name
    try {
      if ($base -match '^https?://') {
        Invoke-WebRequest -UseBasicParsing -Uri "$base/$name" -OutFile $file
      } else {
        Copy-Item -LiteralPath (Join-Path $base $name) -Destination $file
      }
    } catch {
      Stop-Install "$base/$name could not be downloaded. $_"
    }
    $file
  }

  # Downloads the archive, checks it, and gives the folder that it unpacks to.
  function Get-Release($base, $scratch) {
    # Windows on arm64 runs the x64 binary.
    $entry = Get-Content -LiteralPath (Get-ReleaseFile $base 'SHA256SUMS' $scratch) |
      Where-Object { $_ -match '^[0-9a-f]{64}  magus-[^/\\ ]+-windows-x64\.zip$' } |
      Select-Object -First 1
    if (-not $entry) { Stop-Install "the release at $base has no archive for windows-x64." }
    $checksum, $name = $entry -split '  '
    $archive = Get-ReleaseFile $base $name $scratch
    if ((Get-FileHash -Algorithm SHA256 -LiteralPath $archive).Hash -ne $checksum) {
      Stop-Install "$name does not match its checksum, so the download is damaged. Try again."
    }
    try {
      Add-Type -AssemblyName System.IO.Compression.FileSystem
      [IO.Compression.ZipFile]::ExtractToDirectory($archive, $scratch)
    } catch {
      Stop-Install "$name could not be unpacked. $_"
    }
    $archive -replace '\.zip$'
  }

  # A working magus is replaced only by another that works. Hooks may be running it, and Windows
  # lets a running program be renamed, but not removed or written over.
  function Install-Release($unpacked, $prefix, $bin) {
    $new = Join-Path $unpacked 'bin/magus.exe'
    $about = try { & $new version } catch { $null }
    if (-not $about -or $LASTEXITCODE -ne 0) { Stop-Install 'the binary does not run on this system.' }

    $program = Join-Path $bin 'magus.exe'
    $draft = "$program.new"
    try {
      $null = [IO.Directory]::CreateDirectory($bin)
      Copy-Item -LiteralPath (Join-Path $unpacked 'share') -Destination $prefix -Recurse -Force
      Copy-Item -LiteralPath $new -Destination $draft -Force
    } catch {
      Stop-Install "$prefix cannot be written. Set MAGUS_PREFIX to another folder. $_"
    }
    if (Test-Path -LiteralPath $program) { [IO.File]::Move($program, "$program.$(New-Guid).old") }
    [IO.File]::Move($draft, $program)
    Get-ChildItem -LiteralPath $bin -Filter 'magus.exe.*.old' | Remove-Item -ErrorAction Ignore
    # Its first run in place fills the code cache.
    $null = & $program version
    "Installed $about as $program"
  }

  # The registry's own text is edited, so that entries such as %USERPROFILE%\bin stay as they are.
  function Add-ToUserPath($bin) {
    $stored = (Get-Item 'HKCU:\Environment').GetValue('Path', '', 'DoNotExpandEnvironmentNames')
    $entries = @($stored -split ';' | Where-Object { $_ })
    if ($entries -contains $bin) { return }
    Set-ItemProperty 'HKCU:\Environment' Path ((@($bin) + $entries) -join ';') -Type ExpandString
    # Removing any variable in this way tells running programs that the environment has changed.
    [Environment]::SetEnvironmentVariable('MAGUS_INSTALLER', $null, 'User')
  }

  function Add-ToPath($bin) {
    if (($env:PATH -split [IO.Path]::PathSeparator) -contains $bin) {
      $first = Get-Command magus -CommandType Application -ErrorAction Ignore | Select-Object -First 1
      if ($first -and (Split-Path $first.Source) -ne $bin) {
        "Another magus comes first on PATH: $($first.Source)"
      }
    } elseif ($env:MAGUS_NO_MODIFY_PATH) {
      "$bin is not on PATH. Hooks need it there."
    } else {
      Add-ToUserPath $bin
      $env:PATH = "$bin;$env:PATH"
      "$bin is now on your PATH. Restart any terminal or editor that runs an agent."
    }
  }

  $base = if ($env:MAGUS_DOWNLOAD_BASE) { $env:MAGUS_DOWNLOAD_BASE } else { $publishedBase }
  if (-not $base) { Stop-Install "set MAGUS_DOWNLOAD_BASE to the address of a release's files." }
  $chosen = if ($env:MAGUS_PREFIX) { $env:MAGUS_PREFIX } else { "$env:LOCALAPPDATA/Programs/magus" }
  $prefix = $ExecutionContext.SessionState.Path.GetUnresolvedProviderPathFromPSPath($chosen)
  $bin = Join-Path $prefix 'bin'

  $scratch = Join-Path ([IO.Path]::GetTempPath()) "magus-install-$(New-Guid)"
  $null = [IO.Directory]::CreateDirectory($scratch)
  try {
    Install-Release (Get-Release $base.TrimEnd('/') $scratch) $prefix $bin
    Add-ToPath $bin
    'Next, in a repository: magus init'
  } finally {
    Remove-Item -LiteralPath $scratch -Recurse -Force -ErrorAction Ignore
  }
}
