@echo off
rem A double click runs the app. Arguments go to the yams command.
setlocal DisableDelayedExpansion
if not exist "%~dp0python\@PYTHON@" goto packed
if exist "%~dp0python\sweep.py" "%~dp0python\@PYTHON@" -B "%~dp0python\sweep.py"
if "%~1"=="" goto clicked
"%~dp0python\@PYTHON@" -m trainer_app %*
exit /b %errorlevel%

:clicked
title Yams
call :say starting
"%~dp0python\@PYTHON@" -m trainer_app
if "%errorlevel%"=="0" exit /b 0
call :say failed
goto wait

:packed
call :say unpack
if not "%~1"=="" exit /b 1

:wait
call :say close
pause >nul
exit /b 1

@SAY@
