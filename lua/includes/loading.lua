-- A MySQL lock does not fence Redis: a loader that was paused, or a Redis that went back in time, is caught here.
local function continues_load(load_id, chunk)
  if not has_all_keys() then return false end
  local meta = redis.call("HMGET", keys.meta, "state", "load", "chunk")
  return meta[1] == "loading" and meta[2] == load_id and tonumber(meta[3]) == tonumber(chunk) - 1
end
