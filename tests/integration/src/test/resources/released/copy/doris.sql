CREATE TABLE `es2doris_test`.`orders` (
    `_id`      VARCHAR(512)   NOT NULL COMMENT "document id",
    `n`        BIGINT         NULL COMMENT "long",
    `name`     VARCHAR(65533) NULL COMMENT "keyword",
    `_batch`   BIGINT         NULL COMMENT "load that wrote this row",
    `_rescued` JSON           NULL COMMENT "original values that no column holds, by path",
    INDEX `idx_id` (`_id`) USING INVERTED,
    INDEX `idx_name` (`name`) USING INVERTED
)
DUPLICATE KEY(`_id`)
COMMENT "From Elasticsearch: released-orders"
DISTRIBUTED BY RANDOM BUCKETS 1
PROPERTIES (
    "replication_num" = "1",
    "compression" = "ZSTD",
    "inverted_index_storage_format" = "V2"
);
INSERT INTO `orders` (`_id`, `n`, `name`, `_batch`, `_rescued`) VALUES
('1', '1', 'order 1', '743794000000000', NULL),
('10', '10', 'order 10', '743794000000001', NULL),
('2', '2', 'order 2', '743794000000000', NULL),
('3', '3', 'order 3', '743794000000000', NULL),
('4', '4', 'order 4', '743794000000000', NULL),
('5', '5', 'order 5', '743794000000000', NULL),
('6', '6', 'order 6', '743794000000001', NULL),
('7', '7', 'order 7', '743794000000001', NULL),
('8', '8', 'order 8', '743794000000001', NULL),
('9', '9', 'order 9', '743794000000001', NULL);
