@echo off
rem Runs the Kith command line on Java 25 or newer. KITH_JAVA_OPTS holds flags for the JVM, such as -Xmx8g.
setlocal
set "KITH_JAVA=java"
if defined JAVA_HOME set "KITH_JAVA=%JAVA_HOME%\bin\java"
"%KITH_JAVA%" --add-modules=jdk.incubator.vector --sun-misc-unsafe-memory-access=allow -XX:MaxRAMPercentage=50 %KITH_JAVA_OPTS% -jar "%~dp0..\lib\kith.jar" %*
exit /b %ERRORLEVEL%
