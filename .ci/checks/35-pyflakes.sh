. .ci/install.sh
need pyflakes3 pyflakes3
pyflakes3 .ci/exchange platform/bench/inputs
