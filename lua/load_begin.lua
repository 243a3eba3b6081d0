-- Empties the shard and starts a new history. Other scripts refuse until the load is finished.
--
-- ARGV     the load's random id, which is also the history's first token
-- Replies  the position of the history's first log entry

--include includes/shard

redis.call("UNLINK", unpack(KEYS))
redis.call("HSET", keys.meta, "state", "loading", "load", ARGV[1], "chunk", 0, "token", ARGV[1])
for _, key in ipairs({ keys.skus, keys.orders, keys.operations, keys.sales, keys.buyers }) do
  redis.call("HSET", key, "sentinel", "")
end
for _, key in ipairs({ keys.due, keys.closed, keys.unsettled }) do
  redis.call("ZADD", key, "+inf", "sentinel")
end
return redis.call("XADD", keys.log, "*", "token", ARGV[1], "entry", "")
