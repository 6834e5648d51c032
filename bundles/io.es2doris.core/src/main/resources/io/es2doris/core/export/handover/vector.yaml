# Put this in place of the elasticsearch sink, with the same inputs. Set DORIS_PASSWORD in the environment; from Vector 0.57,
# which no longer reads variables unless told to, name a secret instead.
# A load fails, and is sent again, if Doris refuses one of its events, as it does a value over its size limit.
# To leave such events out instead, set max_filter_ratio to 1.
sinks:
  doris_%NAME%:
    type: doris
    inputs: [THE_INPUTS_OF_THE_ELASTICSEARCH_SINK]
    endpoints: [%URLS%]
    database: %DATABASE%
    table: %TABLE%
    auth:
      strategy: basic
      user: %USER%
      password: "${DORIS_PASSWORD}"
    encoding:
      codec: json
    framing:
      method: newline_delimited
    log_request: true
    headers:
%HEADERS%
