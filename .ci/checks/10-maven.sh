# The README's test command, with Spotless, Error Prone and NullAway.
. .ci/install.sh
need chromium chromium
need chromedriver chromium-driver
# With CI=true the viewer's tests fail, and do not skip, if they find no browser.
CI=true mvn -B --no-transfer-progress -Plint verify
