-- Each message is one event as Elasticsearch got it. The job pauses at a message that no row can hold:
-- SHOW ROUTINE LOAD then gives the reason, and Kafka still has the messages.
CREATE ROUTINE LOAD %JOB% ON %TABLE%
COLUMNS(%COLUMNS%)
PROPERTIES (
    "jsonpaths" = %PATHS%,
    %PROPERTIES%
)
FROM KAFKA (
    %KAFKA%
);
