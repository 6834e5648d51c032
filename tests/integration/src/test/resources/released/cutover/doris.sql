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
COMMENT "From Elasticsearch: orders"
DISTRIBUTED BY RANDOM BUCKETS 1
PROPERTIES (
    "replication_num" = "1",
    "compression" = "ZSTD",
    "inverted_index_storage_format" = "V2"
);
CREATE TABLE `es2doris_test`.`orders_new_20261231094319` (
    `_id`      VARCHAR(512)   NOT NULL COMMENT "document id, build bdbd8d4137ec1d29",
    `n`        INT            NULL COMMENT "long",
    `name`     VARCHAR(65533) NULL COMMENT "keyword",
    `_batch`   BIGINT         NULL COMMENT "load that wrote this row",
    `_rescued` JSON           NULL COMMENT "original values that no column holds, by path",
    INDEX `idx_id` (`_id`) USING INVERTED,
    INDEX `idx_name` (`name`) USING INVERTED
)
DUPLICATE KEY(`_id`)
COMMENT "From Elasticsearch: orders"
DISTRIBUTED BY RANDOM BUCKETS 1
PROPERTIES (
    "replication_num" = "1",
    "compression" = "ZSTD",
    "inverted_index_storage_format" = "V2"
);
INSERT INTO `orders` (`_id`, `n`, `name`, `_batch`, `_rescued`) VALUES
('1', '1', 'order 1', '634441000000000', NULL),
('10', '10', 'order 10', '634441000000000', NULL),
('11', '11', 'order 11', '634441000000000', NULL),
('12', '12', 'order 12', '634441000000000', NULL),
('13', '13', 'order 13', '634441000000000', NULL),
('14', '14', 'order 14', '634441000000000', NULL),
('15', '15', 'order 15', '634441000000000', NULL),
('16', '16', 'order 16', '634441000000000', NULL),
('17', '17', 'order 17', '634441000000000', NULL),
('18', '18', 'order 18', '634441000000000', NULL),
('19', '19', 'order 19', '634441000000000', NULL),
('2', '2', 'order 2', '634441000000000', NULL),
('20', '20', 'order 20', '634441000000000', NULL),
('21', '21', 'order 21', '634441000000000', NULL),
('22', '22', 'order 22', '634441000000000', NULL),
('23', '23', 'order 23', '634441000000000', NULL),
('24', '24', 'order 24', '634441000000000', NULL),
('25', '25', 'order 25', '634441000000000', NULL),
('26', '26', 'order 26', '634441000000000', NULL),
('27', '27', 'order 27', '634441000000000', NULL),
('28', '28', 'order 28', '634441000000000', NULL),
('29', '29', 'order 29', '634441000000000', NULL),
('3', '3', 'order 3', '634441000000000', NULL),
('30', '30', 'order 30', '634441000000000', NULL),
('4', '4', 'order 4', '634441000000000', NULL),
('5', '5', 'order 5', '634441000000000', NULL),
('6', '6', 'order 6', '634441000000000', NULL),
('7', '7', 'order 7', '634441000000000', NULL),
('8', '8', 'order 8', '634441000000000', NULL),
('9', '9', 'order 9', '634441000000000', NULL);
INSERT INTO `orders_new_20261231094319` (`_id`, `n`, `name`, `_batch`, `_rescued`) VALUES
('1', '1', 'order 1', '320765000000000', NULL),
('10', '10', 'order 10', '320765000000001', NULL),
('2', '2', 'order 2', '320765000000000', NULL),
('3', '3', 'order 3', '320765000000000', NULL),
('4', '4', 'order 4', '320765000000000', NULL),
('5', '5', 'order 5', '320765000000000', NULL),
('6', '6', 'order 6', '320765000000001', NULL),
('7', '7', 'order 7', '320765000000001', NULL),
('8', '8', 'order 8', '320765000000001', NULL),
('9', '9', 'order 9', '320765000000001', NULL);
