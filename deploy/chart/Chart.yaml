apiVersion: v2
name: sayso
description: Find, explain and correct the gender that speech translation gives a speaker.
type: application
version: 0.2.0
appVersion: 0.2.0
# For a Job's retries by index, and the preStop sleep.
kubeVersion: ">=1.30.0-0"
