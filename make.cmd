@echo off
rem `.\make demo` and `.\make test` for Windows, which has no make.
rem Set PYTHON to choose an interpreter.
setlocal
cd /d "%~dp0"
set BIN=.venv\Scripts
if "%~1"=="demo" goto environment
if "%~1"=="test" goto environment
echo Give demo or test. The Makefile's other targets need a POSIX shell. 1>&2
exit /b 2

:environment
if exist %BIN%\python.exe goto %~1
if defined PYTHON goto create
set PYTHON=python
py -3 --version >nul 2>nul
if "%errorlevel%"=="0" set PYTHON=py
:create
"%PYTHON%" -m venv .venv
if errorlevel 1 exit /b 1
goto %~1

:demo
%BIN%\python -m pip install --quiet --editable .
if errorlevel 1 exit /b 1
%BIN%\puzzlebase build
if errorlevel 1 exit /b 1
%BIN%\puzzlebase solve slide 867254301
%BIN%\puzzlebase solve square "1 2 15 4/7 8 3 6/9 10 5 12/13 14 11 16"
%BIN%\puzzlebase solve peg english:d4
exit /b %errorlevel%

rem The main jobs, and all that rests on the system: files, locks, pipes and the compiler.
:test
%BIN%\python -m pip install --quiet --editable ".[web]" hypothesis pytest
if errorlevel 1 exit /b 1
%BIN%\python -m pytest tests\test_main_jobs.py tests\builder tests\data\runtime tests\data\storage tests\query\test_process.py tests\query\cli\test_output.py tests\query\testing\test_running.py
exit /b %errorlevel%
