# Put this in place of output.elasticsearch, in the Filebeat that Apache Doris builds, and remove setup.template and setup.ilm.
# Set DORIS_PASSWORD in the environment or the keystore. Doris leaves out an event that no row can hold, and each logged
# reply counts those in NumberFilteredRows and lists them at its ErrorURL.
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
