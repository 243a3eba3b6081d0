-- Reads the log after MySQL's checkpoint, and trims it up to there.
--
-- ARGV     the checkpoint's position and token, how many bytes are enough
-- Replies  why Redis cannot be trusted; or {head token, position, token, entry, position, token, entry, ...}

--include includes/shard
--include includes/checkpoint

local head, fault = head_token()
if not head then return fault end
if not trim_to_checkpoint(ARGV[1], ARGV[2]) then return "history_lost" end

local reply, position, token, bytes_left = { head }, ARGV[1], ARGV[2], tonumber(ARGV[3])
while token ~= head and bytes_left > 0 do
  local entry = redis.call("XRANGE", keys.log, "(" .. position, "+", "COUNT", 1)[1]
  if not entry then return "history_lost" end
  position, token, bytes_left = entry[1], entry[2][2], bytes_left - #entry[2][4]
  reply[#reply + 1] = position
  reply[#reply + 1] = token
  reply[#reply + 1] = entry[2][4]
end
return reply
