--include includes/shard

local function entry_at(position)
  local found = redis.call("XRANGE", keys.log, stream_id(position), stream_id(position))[1]
  return found and { token = found[2][2], text = found[2][4] }
end

-- True when the log still holds MySQL's checkpoint. Entries before it are then in MySQL, and are trimmed.
local function trim_to_checkpoint(position, token)
  local entry = entry_at(position)
  if not entry or entry.token ~= token then return false end
  redis.call("XTRIM", keys.log, "MINID", stream_id(position))
  return true
end
