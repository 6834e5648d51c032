version: 1
source/Production: |
  version: 1
  source:
    url: https://search.example.com:9200
    user: reader
    timeout: 30
last source: |
  version: 1
  source:
    url: https://search.example.com:9200
    user: reader
    timeout: 30
last target: doris.example.com:9030
target/doris.example.com:9030: |
  version: 1
  doris:
    database: shop
  copy:
    route: insert
