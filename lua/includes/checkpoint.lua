-- True when the log still holds MySQL's checkpoint. Entries before it are then in MySQL, and are trimmed.
local function trim_to_checkpoint(position, token)
  local entry = position ~= "" and redis.call("XRANGE", keys.log, position, position)[1]
  if not entry or entry[2][2] ~= token then return false end
  redis.call("XTRIM", keys.log, "MINID", position)
  return true
end
