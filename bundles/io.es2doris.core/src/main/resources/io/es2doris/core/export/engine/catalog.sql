-- Run this in one session, in order, and stop at an error. Each INSERT is one transaction: after a failure,
-- go on from that statement. Doris refuses a label that has been loaded, but forgets labels within hours.
%REMINDER%CREATE CATALOG IF NOT EXISTS %CATALOG% PROPERTIES (
    %PROPERTIES%
);
%DATABASE%;
SET time_zone = %ZONE%;
SET enable_insert_strict = true;
%TABLES%
-- When es2doris verify has passed: DROP CATALOG %CATALOG%
