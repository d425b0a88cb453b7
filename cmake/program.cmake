# The throng program.
