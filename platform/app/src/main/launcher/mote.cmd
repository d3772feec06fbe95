@echo off
rem Runs mote from an unpacked archive on Windows. The JVM's flags follow those in jvm.sh.
setlocal DisableDelayedExpansion

set "jdk="
if defined MOTE_JAVA_HOME (
  call :consider "%%MOTE_JAVA_HOME%%"
) else (
  if defined JAVA_HOME call :consider "%%JAVA_HOME%%"
  for %%j in (javac.exe) do if not "%%~$PATH:j"=="" call :consider "%%~dp$PATH:j.."
  for /d %%j in ("%ProgramFiles%\Eclipse Adoptium\*" "%ProgramFiles%\Java\*" "%USERPROFILE%\.jdks\*") do call :consider "%%~j"
)
if not defined jdk goto missing

set "collector=-XX:+UseParallelGC"
if not defined MOTE_JAVA_OPTS goto run
set "options=%MOTE_JAVA_OPTS:"=% "
if not "%options:GC =%"=="%options%" if not "%options:+Use=%"=="%options%" set "collector="

:run
"%jdk%\bin\java.exe" --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow ^
  -Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=0 -Djava.awt.headless=true -XX:CompileCommand=quiet ^
  "-XX:CompileCommand=CompileThresholdScaling,dev.mote.kernel.codegen.VectorTwin*::*,0.05" ^
  "-XX:CompileCommand=CompileThresholdScaling,dev.mote.core.space.VectorRangeFilter::loop,0.05" ^
  -Dpolyglotimpl.AttachLibraryFailureAction=ignore ^
  %collector% -XX:MaxRAMPercentage=80 -Xlog:disable %MOTE_JAVA_OPTS% -jar "%~dp0..\mote.jar" %*
exit /b %errorlevel%

:missing
if defined MOTE_JAVA_HOME (
  echo mote: MOTE_JAVA_HOME is not a JDK 25 or later.>&2
) else (
  echo mote: found no JDK 25 or later.>&2
)
echo mote: Install one from https://adoptium.net, and point JAVA_HOME at it.>&2
exit /b 1

rem Takes the folder as the JDK if its release file says 25 or later, unless one is already taken.
:consider
if defined jdk exit /b
if not exist "%~1\bin\javac.exe" exit /b
if not exist "%~1\release" exit /b
set "version="
for /f "usebackq tokens=1,2 delims==" %%k in ("%~1\release") do if "%%k"=="JAVA_VERSION" set "version=%%~l"
for /f "delims=.-+" %%v in ("%version%") do if %%v GEQ 25 set "jdk=%~1"
exit /b
