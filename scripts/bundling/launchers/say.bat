:say
rem In the user's language, or in all of them where it is unknown. This file is in UTF-8.
chcp 65001 >nul 2>nul <nul
set "LOCALE=unknown"
for /f "tokens=3" %%L in ('reg query "HKCU\Control Panel\International" /v LocaleName 2^>nul') do set "LOCALE=%%L"
echo.
@SAYINGS@
exit /b 0
