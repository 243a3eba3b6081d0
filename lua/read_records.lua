-- Reads records at one instant.
--
-- ARGV     the key's name, then their fields
-- Replies  their texts, nil for one that Redis lacks; or nil while the shard needs a rebuild

--include includes/shard

if not head then return nil end
local texts = redis.call("HMGET", keys[ARGV[1]], unpack(ARGV, 2))
if ARGV[1] == "recent" then
  for index, text in ipairs(redis.call("HMGET", keys.older, unpack(ARGV, 2))) do texts[index] = texts[index] or text end
end
return texts
