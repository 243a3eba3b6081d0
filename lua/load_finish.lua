-- Opens the shard for trade.
--
-- ARGV     the load's id, the number after its last chunk's
-- Replies  1; or nil if this is no longer the shard's load

--include includes/shard
--include includes/loading

if not continues_load(ARGV[1], ARGV[2]) then return nil end
redis.call("HSET", keys.meta, "state", "ready")
return 1
