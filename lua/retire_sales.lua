-- Moves the sales that ended long ago among the records that Redis only caches, and so will forget.
--
-- ARGV     a scan cursor
-- Replies  the next cursor ("0" at the end); or nil while the shard needs a rebuild

--include includes/shard
--include includes/forgetting

if not head then return nil end
local now_ms = clock_ms()
local cursor, found = unpack(redis.call("HSCAN", keys.sales, ARGV[1], "MATCH", "*:*", "COUNT", 50))
for index = 1, #found, 2 do
  local field, text = found[index], found[index + 1]
  if cjson.decode(text).endsAtMs <= now_ms - KEEP_ENDED_MS then
    -- Not simply deleted: MySQL may not have its last change yet.
    redis.call("HSET", keys.recent, (string.gsub(field, ":", ":sale:", 1)), text)
    redis.call("HDEL", keys.sales, field)
    head.recent_bytes = redis.call("HINCRBY", keys.meta, "recent_bytes", #field + #text)
  end
end
if head.recent_bytes > MAX_RECENT_BYTES then forget_older(now_ms) end
return cursor
