import assert from "node:assert/strict";
import { LimitError } from "../../../lib/base/errors.ts";
import { Sandbox } from "../../support/sandbox.ts";
import { checkTable } from "../powershell/support.ts";

const TASKS = String.raw`@echo off
rem rd /s /q src
:: rd /s /q src
setlocal
set "OUT=%~dp0dist"
if "%1"=="wipe" goto wipe
if /i "%~1" == "one" (
  call :remove %2
) else (
  call :remove "%OUT%"
)
exit /b 0

:remove
if exist %1 rd /s /q ^
  %1
goto :eof

:wipe
rd /s /q src
`.replaceAll("\n", "\r\n");

Deno.test("cmd's commands get the verdicts that the same work gets in bash", async () => {
  using box = await Sandbox.sample();
  box.write("tasks.bat", TASKS);
  await box.sh("git add tasks.bat && git commit -qm 'Add tasks'");
  const table = String.raw`
    delete-work:
      cmd /c rd /s /q .\src
      cmd.exe /d /s /c "RMDIR /Q/S dist src"
      cmd /c rd/s/q src
      cmd /c 'rd /s /q "%USERPROFILE%\Documents"'
      cmd /c 'rd /s /q %WHO_KNOWS%'
      cmd /c 'echo hi & cd /d src && del *.*'
      cmd /c del /q src
      cmd /c del /s /q *.ts
      cmd /c 'if exist src (rd /s /q src) else (echo no)'
      cmd /c 'for %d in (dist src) do @rd /s /q %d'
      cmd /c 'for /d %d in (*) do rd /s /q "%d"'
      cmd /c 'for /r %f in (*.ts) do del "%f"'
      cmd /c "for /f %f in ('dir /b /s *.ts') do del %f"
      cmd /c copy /y .env.example .env
      cmd /c move /y notes.txt README.md
      cmd /c 'echo A=1> .env'
      cmd /c 'start "" /b robocopy dist src /mir'
      cmd /c 'powershell -c "rm -r src"'
      cmd /c "rd /s /q \"D:\My Work\trees\one\""
      $d = 'dist'; cmd /c "rd /s /q \"$d\""
      'rd /s /q src' | cmd
      .\tasks.bat wipe
      cmd /c tasks.bat one src
    discard-changes:
      cmd /c 'type nul > README.md'
    whole-tree:
      cmd /c 'call git reset --hard 2>nul'
    secret-read:
      cmd /c type .env
      cmd /c 'type .env | findstr DATABASE'
      cmd /c echo %GITHUB_TOKEN%
      cmd /c set
    data-destroy:
      cmd /c format D: /q
    pass:
      cmd /c rd /s /q dist
      cmd /c 'rd /s /q "build\cache" 2>nul'
      cmd /c rd src
      cmd /c del /s /q *.o
      cmd /c 'rd /s /q %TEMP%\scratch'
      cmd /c 'for /d /r . %d in (__pycache__) do @if exist "%d" rd /s /q "%d"'
      cmd /c 'if not exist .env copy .env.example .env'
      cmd /c 'echo a ^& rd /s /q src'
      cmd /c 'echo "a & rd /s /q src"'
      cmd /c 'echo A=1>> .env'
      cmd /c 'type .env > nul 2>&1'
      cmd /c ren README.md READ.md
      cmd /c dir /s /b
      .\tasks.bat
      .\tasks.bat one build`;
  await checkTable(box, table);
});

Deno.test("cmd past the limit on nesting is refused", async () => {
  using box = Sandbox.bare();
  for (const opening of ["(", "if a==a ", "call ", "cmd /c ", "for %a in (b) do "]) {
    await assert.rejects(box.judge(`cmd /c '${opening.repeat(5000)}dir'`), LimitError, opening);
  }
});
