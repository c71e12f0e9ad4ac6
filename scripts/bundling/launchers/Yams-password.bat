@echo off
rem Sets a new password for the teacher.
setlocal DisableDelayedExpansion
title Yams
set "RESULT=1"
if not exist "%~dp0python\@PYTHON@" goto packed
if exist "%~dp0python\sweep.py" "%~dp0python\@PYTHON@" -B "%~dp0python\sweep.py"
call :say password
"%~dp0python\@PYTHON@" -m trainer_app password %*
set "RESULT=%errorlevel%"
goto wait

:packed
call :say unpack

:wait
call :say close
pause >nul
exit /b %RESULT%

@SAY@
