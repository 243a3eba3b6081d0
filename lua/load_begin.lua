-- Empties the shard and starts a new history. Other scripts refuse until the load is finished.
--
-- ARGV     the load's random id, which is also the history's first token; the history's first position
-- Replies  1

--include includes/keys

local id, position = ARGV[1], ARGV[2]
redis.call("UNLINK", unpack(KEYS))
redis.call(
  "HSET", keys.meta, "format", FORMAT, "state", "loading", "load", id, "chunk", 0, "token", id, "position", position,
  "forgotten", position, "older_until", position, "recent_bytes", 0, "forgot_at_ms", clock_ms()
)
for name, key in pairs(keys) do
  if name ~= "meta" and name ~= "log" then redis.call("HSET", key, "sentinel", "") end
end
redis.call("XADD", keys.log, stream_id(position), "token", id, "entry", "")
return 1
