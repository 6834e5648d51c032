version: 1
source:
  url: https://search.example.com:9200
  user: reader
  password: ${ES_PASSWORD}
  timeout: 30
  index:
  - orders
  - logs-2*
groups:
  logs:
  - logs-2*
doris:
  execute: true
  host: doris.example.com
  password: ${DORIS_PASSWORD}
  database: shop
table:
  replication_num: 1
  types:
    float: FLOAT
  properties:
    storage_medium: SSD
indices:
  logs:
    append_only: true
  orders:
    name: order_history
    columns:
      customer.name:
        name: buyer
copy:
  enabled: true
  time_field: at
  from: 2024-01-31
  part: 1/2
  route: stream_load
  retry_for: 90
  sql_after:
  - ANALYZE TABLE @table
verify:
  sample: 50
cutover:
  views: true
