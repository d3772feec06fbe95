# The README's test command, with Spotless, Error Prone and NullAway.
mvn -B --no-transfer-progress -Plint verify
