-- The format of the records and the log. It must equal FORMAT in lib/engine/protocol/keys.ts.
local FORMAT = 3

-- A shard's keys. Every script is given all of them, in this order.
local keys = {
  meta = KEYS[1],
  skus = KEYS[2],
  sales = KEYS[3],
  locations = KEYS[4],
  recent = KEYS[5],
  older = KEYS[6],
  log = KEYS[7],
  names = KEYS[8],
}

local function clock_ms()
  local time = redis.call("TIME")
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

-- Some versions of Redis would write a round number with an exponent.
local function stream_id(position)
  return string.format("%.0f-0", position)
end
