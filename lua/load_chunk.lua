-- Adds a chunk of MySQL's records to one key.
--
-- ARGV     the load's id, the chunk's number, HSET or ZADD, the key's name, then that command's pairs
-- Replies  1; or nil if this is no longer the shard's load

--include includes/shard
--include includes/loading

if not continues_load(ARGV[1], ARGV[2]) then return nil end
redis.call(ARGV[3], keys[ARGV[4]], unpack(ARGV, 5))
redis.call("HSET", keys.meta, "chunk", ARGV[2])
return 1
