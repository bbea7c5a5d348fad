@echo off
rem Double-click this file to set up Accessible Cards and start it.
setlocal DisableDelayedExpansion
title Accessible Cards

if not exist "%~dp0start.py" goto not_extracted

rem Each is run to try it, since Windows has a python.exe of its own that only points to the Store.
rem The Store's Python is the last choice, since Windows hides the saves and shortcuts that it writes.
set "CARDS_PYTHON="
set "CARDS_TEST=import sys; sys.exit(sys.version_info < (3, 11) or 'PythonSoftwareFoundation.Python.' in sys.base_prefix)"
call :search
set "CARDS_TEST=import sys; sys.exit(sys.version_info < (3, 11))"
call :search
if not defined CARDS_PYTHON goto no_python

rem After a double-click, start.py says aloud what went wrong or is missing.
if "%~1"=="" set "CARDS_ALOUD=1"
if not "%~1"=="" goto play
if exist "%~dp0.venv\set-up.json" goto play
set "CARDS_SAY=Setting up Accessible Cards. This needs the internet, and may take a few minutes. The game will speak when it is ready."
call :say

:play
%CARDS_PYTHON% "%~dp0start.py" %*
if %errorlevel% equ 0 exit /b 0
set "CARDS_STATUS=%errorlevel%"
rem With arguments it was run from a console, which stays open and has already shown the cause.
if not "%~1"=="" exit /b %CARDS_STATUS%
set "CARDS_SAY=Accessible Cards has stopped with a problem. The details are in this window."
goto fail

:not_extracted
set "CARDS_SAY=The rest of the game is not beside this file. If it came as a zip file, choose Extract All first, then open this file in the new folder."
goto fail

:no_python
set "CARDS_SAY=This way of starting needs Python 3.11 or newer. The game's installer, accessible-cards-setup, needs no Python, and is on the game's Releases page. Or install Python 3.13 from python.org, then open this file again."

:fail
call :say
pause
exit /b 1

:search
for %%V in (3.13 3.12 3.11 3.14 3) do call :try_launcher %%V
call :try python
call :try python3
for %%V in (313 312 311 314) do call :try_usual_folders %%V
exit /b

:try_launcher
if defined CARDS_PYTHON exit /b
py -%1 -c "%CARDS_TEST%" <nul >nul 2>&1
if %errorlevel% equ 0 set "CARDS_PYTHON=py -%1"
exit /b

:try_usual_folders
call :try "%LOCALAPPDATA%\Programs\Python\Python%1\python.exe"
call :try "%ProgramFiles%\Python%1\python.exe"
exit /b

:try
if defined CARDS_PYTHON exit /b
%1 -c "%CARDS_TEST%" <nul >nul 2>&1
if %errorlevel% equ 0 set CARDS_PYTHON=%1
exit /b

:say
echo %CARDS_SAY%
powershell -NoProfile -NonInteractive -Command "(New-Object -ComObject SAPI.SpVoice).Speak($env:CARDS_SAY)" <nul >nul 2>&1
exit /b
