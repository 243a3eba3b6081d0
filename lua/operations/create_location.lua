-- Adds a location, last in the shipping order. A deleted one comes back, unless it would change whether it sells.
--
-- Replies  first match wins: id_reused, replayed, invalid (too many), applied

--include includes/locations

-- As in limits.ts. The second counts deleted ones too, whose names are kept.
local MAX_LOCATIONS, MAX_LOCATIONS_EVER = 200, 1000

function operations.create_location(operation)
  local locations, new = locations_of(operation.shop), operation.location
  local old, index = find_in(locations, new.id)
  if old and (old.sells ~= new.sells or (not old.deleted and old.fingerprint ~= new.fingerprint)) then
    return { code = "id_reused" }
  end
  if old and not old.deleted then return locations_reply("replayed", locations) end
  local count = 0
  for _, location in ipairs(locations.list) do count = count + (location.deleted and 0 or 1) end
  if count >= MAX_LOCATIONS then return invalid("too_many_locations") end

  if not old and #locations.list >= MAX_LOCATIONS_EVER then return invalid("too_many_locations_ever") end

  if old then table.remove(locations.list, index) end
  -- Deleted ones stay at the end, for their names in the history.
  table.insert(locations.list, count + 1, new)
  save_locations(operation, locations)
  return locations_reply("applied", locations)
end
