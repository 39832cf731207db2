@echo off
rem Starts the host JVM, which compiles. The user's code runs in a second JVM, with the full JIT.
setlocal
set "java=%JAVA_HOME%\bin\java.exe"
if not defined JAVA_HOME for %%j in (java.exe) do set "java=%%~$PATH:j"
if not exist "%java%" (
    echo litmus: no java was found. Install a JDK 17 or later, and put its bin folder on PATH or set JAVA_HOME. 1>&2
    exit /b 2
)
if not defined LITMUS_CACHE set "LITMUS_CACHE=%LOCALAPPDATA%\litmus\cache"
"%java%" -XX:TieredStopAtLevel=1 -XX:C1MaxInlineSize=20 -XX:+UseSerialGC -Xms64m -Xmn32m -Xss8m -Dfile.encoding=UTF-8 "-Dlitmus.cache=%LITMUS_CACHE%" -jar "%~dp0..\lib\litmus-kernel.jar" %*
