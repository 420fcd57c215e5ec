"""One package for each job, from its input to its report. Only these packages call the services."""
