-- Operations work on records in memory. Redis does not undo a half-run script, so nothing is written until the whole
-- batch has been decided.
local now_ms = clock_ms()
local logged = {}

-- `unpack` takes only a few thousand values.
local function call_in_chunks(command, key, values)
  for first = 1, #values, 2000 do
    redis.call(command, key, unpack(values, first, math.min(first + 1999, #values)))
  end
end

local function cached_hash(key, decode, encode)
  local hash, cache, changed = {}, {}, {}

  function hash.get(shop, id)
    local field = field_of(shop, id)
    if cache[field] == nil then
      local stored = redis.call("HGET", key, field)
      cache[field] = stored and decode(stored)
    end
    return cache[field]
  end

  function hash.put(shop, id, record)
    local field = field_of(shop, id)
    cache[field], changed[field] = record, record
  end

  function hash.write()
    local values = {}
    for field, record in pairs(changed) do
      values[#values + 1] = field
      values[#values + 1] = encode(record)
    end
    call_in_chunks("HSET", key, values)
  end

  return hash
end

local function timetable(key)
  local times, changed = {}, {}

  -- A time of false takes the member off.
  function times.set(shop, id, at_ms)
    changed[field_of(shop, id)] = at_ms
  end

  function times.write()
    local added, removed = {}, {}
    for field, at_ms in pairs(changed) do
      if at_ms then
        added[#added + 1] = at_ms
        added[#added + 1] = field
      else
        removed[#removed + 1] = field
      end
    end
    call_in_chunks("ZADD", key, added)
    call_in_chunks("ZREM", key, removed)
  end

  return times
end

local due, closed, unsettled = timetable(keys.due), timetable(keys.closed), timetable(keys.unsettled)

-- Starts a step of the redo log. Call it only once every check has passed.
local function begin_step(operation)
  local step = { call = operation.index, shop = operation.shop, actor = operation.actor, moves = {} }
  logged[#logged + 1] = step
  return step
end

local LOOK_UP = { code = "look_up" }
