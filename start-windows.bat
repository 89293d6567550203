@echo off
rem Double-click to open Suanshu. This file is ASCII because cmd reads it in the local code page.
setlocal
title Suanshu
pushd "%~dp0"
if not exist start.py goto zipped

rem Running it tells a real Python from the stand-in that only points to the Microsoft Store.
set "python=py -3"
%python% -c pass >nul 2>&1 || set "python=python"
%python% -c pass >nul 2>&1 || goto missing
%python% start.py %* || goto failed
exit /b 0

:zipped
echo Extract the whole ZIP file first, and open this file in the new folder.
goto failed

:missing
chcp 65001 >nul
type assets\no-python.txt

:failed
pause
exit /b 1
