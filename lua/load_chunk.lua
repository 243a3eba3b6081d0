-- Adds a chunk of MySQL's records to one key. With no key, opens the shard for trade.
--
-- ARGV     the load's id, the chunk's number, then the key's name and its fields and records
-- Replies  1; or nil if this is no longer the shard's load

--include includes/shard

-- A MySQL lock does not fence Redis: a loader that was paused, or a Redis that went back in time, is caught here.
if fault ~= "load_abandoned" then return nil end
local meta = redis.call("HMGET", keys.meta, "load", "chunk")
if meta[1] ~= ARGV[1] or tonumber(meta[2]) ~= ARGV[2] - 1 then return nil end

if ARGV[3] then redis.call("HSET", keys[ARGV[3]], unpack(ARGV, 4)) end
redis.call("HSET", keys.meta, "chunk", ARGV[2], "state", ARGV[3] and "loading" or "ready")
return 1
