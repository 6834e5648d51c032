# Every key is explained in docs/reference/settings.md.
source:
  file: examples/logs.json
output:
  table_name: app_logs
table:
  replication_num: 1
  flatten_fields: [http]
  partition_unit: month
  columns:
    http.status: {name: status, index: inverted}
    location: {skip: true}
