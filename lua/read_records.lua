-- Reads records at one instant: all of them, or the first few where they are long. Orders share the connection.
--
-- ARGV     the key's name, then their fields
-- Replies  their texts, nil for one that Redis lacks; or nil while the shard needs a rebuild

--include includes/shard

local MAX_BYTES = 512 * 1024

if not head then return nil end
local texts, bytes = {}, 0
for index = 2, #ARGV do
  local text = redis.call("HGET", keys[ARGV[1]], ARGV[index])
    or (ARGV[1] == "recent" and redis.call("HGET", keys.older, ARGV[index]))
  texts[index - 1], bytes = text, bytes + (text and #text or 0)
  if bytes >= MAX_BYTES then break end
end
return texts
