@echo off
rem Starts es2doris on the Java of JAVA_HOME, or else of the PATH. ES2DORIS_OPTS adds JVM options, such as -Xmx4g.
setlocal DisableDelayedExpansion
set "ES2DORIS_JAVA=java"
if defined JAVA_HOME set "ES2DORIS_JAVA=%JAVA_HOME%\bin\java.exe"
set "ES2DORIS_LIB=%~dp0..\lib"
set "ES2DORIS_CP=%ES2DORIS_LIB%\es2doris.jar;%ES2DORIS_LIB%\ext\*;%ES2DORIS_LIB%\swt\org.eclipse.swt.win32.win32.x86_64.jar"
set "ES2DORIS_SHARED=@%~dp0jvm.options"

rem The heap starts small and grows only when live data needs it, unless the user has chosen a collector or a size.
set "ES2DORIS_JVM=-XX:+UseSerialGC -Xms256m"
set | findstr /r /b /c:"ES2DORIS_OPTS=.*Use.*GC" /c:"[A-Z_]*JAVA[A-Z_]*OPTIONS=.*Use.*GC" >nul && set "ES2DORIS_JVM=-Xms256m"
set | findstr /r /b /c:"ES2DORIS_OPTS=.*-Xm[sx]" /c:"[A-Z_]*JAVA[A-Z_]*OPTIONS=.*-Xm[sx]" >nul && set "ES2DORIS_JVM=%ES2DORIS_JVM:-Xms256m=%"

rem A JVM that cannot start exits with 1, which to our callers means success with warnings.
"%ES2DORIS_JAVA%" "%ES2DORIS_SHARED%" %ES2DORIS_JVM% %ES2DORIS_OPTS% -cp "%ES2DORIS_CP%" --dry-run io.es2doris.cli.Main <nul 1>&2
if errorlevel 1 (
    echo es2doris: Java did not start. It must be Java 17 or later and accept the options in ES2DORIS_OPTS. 1>&2
    exit /b 2
)
"%ES2DORIS_JAVA%" "%ES2DORIS_SHARED%" %ES2DORIS_JVM% %ES2DORIS_OPTS% -cp "%ES2DORIS_CP%" io.es2doris.cli.Main %*
exit /b %ERRORLEVEL%
