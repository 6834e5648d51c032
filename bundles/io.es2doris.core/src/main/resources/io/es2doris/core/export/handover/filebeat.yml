# Put this in place of output.elasticsearch, in the Filebeat that Apache Doris builds, and remove setup.template and setup.ilm.
# Set DORIS_PASSWORD in the environment or the keystore.
# A load fails, and is sent again, if Doris refuses one of its events, as it does a value over its size limit.
# To leave such events out instead, set max_filter_ratio to 1.
output.doris:
  fenodes: [%URLS%]
  user: %USER%
  password: "${DORIS_PASSWORD}"
  database: %DATABASE%
  table: %TABLE%
  codec.json:
    pretty: false
  headers:
%HEADERS%
