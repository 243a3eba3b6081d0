-- A shard's keys. Every script is given all of them, in this order.
local keys = {
  meta = KEYS[1],
  skus = KEYS[2],
  orders = KEYS[3],
  operations = KEYS[4],
  sales = KEYS[5],
  buyers = KEYS[6],
  due = KEYS[7],
  closed = KEYS[8],
  unsettled = KEYS[9],
  log = KEYS[10],
}

-- Redis deletes an empty key, so each holds a sentinel: a missing key always means lost data.
local function has_all_keys()
  return redis.call("EXISTS", unpack(KEYS)) == #KEYS
end

-- Returns the token of the latest log entry, or nil and why the shard cannot be used.
local function head_token()
  if not has_all_keys() then return nil, "keys_missing" end
  local meta = redis.call("HMGET", keys.meta, "state", "token")
  if meta[1] == "ready" then return meta[2] end
  return nil, meta[1] == "loading" and "load_abandoned" or "script_error"
end

local function clock_ms()
  local time = redis.call("TIME")
  return time[1] * 1000 + math.floor(time[2] / 1000)
end

local function field_of(shop, id)
  return shop .. ":" .. id
end

local function split_field(field)
  return string.match(field, "^(%d+):(.*)$")
end
