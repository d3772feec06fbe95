. .ci/install.sh
need npm npm
npm ci --no-audit --no-fund
npm run --silent lint
