# Prometheus rules. Under the Prometheus Operator, these groups are the spec of a PrometheusRule.
groups:
  - name: sayso
    rules:
      - alert: SaysoFailing
        expr: >-
          sum by (service) (rate(sayso_calls_total{code=~"INTERNAL|5.."}[5m]))
          / sum by (service) (rate(sayso_calls_total[5m])) > 0.01
        for: 10m
        annotations:
          summary: Over 1% of calls to {{ $labels.service }} fail. Its log says where.
      - alert: SaysoRefusing
        expr: sum by (service) (rate(sayso_calls_total{code=~"RESOURCE_EXHAUSTED|429"}[5m])) > 0
        for: 10m
        annotations:
          summary: "{{ $labels.service }} is full, and refuses calls. Add replicas."
      - alert: SaysoNearlyFull
        expr: avg_over_time(sayso_calls_in_hand[10m]) / sayso_calls_limit > 0.7
        for: 10m
        annotations:
          summary: "{{ $labels.service }} will soon refuse calls. Add replicas."
      - alert: SaysoChecksSlow
        expr: >-
          histogram_quantile(0.99, sum by (le) (rate(sayso_queue_seconds_bucket{queue="grammar"}[5m]))) > 0.5
        for: 10m
        annotations:
          summary: Checks wait so long that they hold up the proxy's answers. Add grammar replicas.
      - alert: SaysoAnswersUnchecked
        expr: >-
          sum by (route) (rate(sayso_answers_total{outcome="not_checked", language!="other"}[5m]))
          / sum by (route) (rate(sayso_answers_total{language!="other"}[5m])) > 0.05
        for: 10m
        annotations:
          summary: Over 5% of the answers of {{ $labels.route }} go out unchecked. Their Sayso-Check header says why.
      - alert: SaysoWrongLanguage
        expr: >-
          sum by (language) (rate(sayso_verdicts_total{verdict="wrong_language"}[1h]))
          / sum by (language) (rate(sayso_verdicts_total[1h])) > 0.2
        for: 1h
        annotations:
          summary: Much of what is checked as {{ $labels.language }} is in another language, and goes uncorrected.
