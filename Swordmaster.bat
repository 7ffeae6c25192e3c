@echo off
rem On Windows, double-click this: it sets Swordmaster up, once, and opens it in the browser.
setlocal
cd /d "%~dp0"
set "venv=.venv-windows"
if exist "%venv%\Scripts\python.exe" goto install

set "check=import sys; sys.exit(sys.version_info < (3, 11))"
set "python=py -3"
%python% -c "%check%" >nul 2>nul
if not errorlevel 1 goto make
set "python=python"
%python% -c "%check%" >nul 2>nul
if not errorlevel 1 goto make
echo Swordmaster needs Python 3.11 or newer. Install it from python.org, then try again.
goto failed

:make
%python% -m venv "%venv%"
if errorlevel 1 goto failed

:install
rem The stamp changes when the project's needs do, or when its folder is moved.
set "stamp=import os; wanted = open('pyproject.toml', 'rb').read() + os.getcwdb(); file = r'%venv%\installed'"
"%venv%\Scripts\python.exe" -c "%stamp%; raise SystemExit(open(file, 'rb').read() != wanted)" 2>nul
if not errorlevel 1 goto serve
echo Installing Swordmaster (a few minutes, once)...
"%venv%\Scripts\python.exe" -m pip install --quiet --disable-pip-version-check --prefer-binary --editable .
if errorlevel 1 goto failed
"%venv%\Scripts\python.exe" -c "%stamp%; open(file, 'wb').write(wanted)"

:serve
"%venv%\Scripts\python.exe" -m swordmaster serve --open %*
if not errorlevel 1 exit /b 0

:failed
pause
exit /b 1
