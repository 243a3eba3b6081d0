-- Deletes a location that has no units and no open delivery. `main` and `set-aside` always stay.
--
-- Replies  first match wins: location_not_found, replayed, location_in_use, applied

--include includes/locations

function operations.delete_location(operation)
  local id, locations = operation.id, locations_of(operation.shop)
  local location, index = find_in(locations, id)
  if not location then return { code = "location_not_found", id = id } end
  if location.deleted then return locations_reply("replayed", locations) end
  if id == MAIN or id == SET_ASIDE or (locations.uses[id] or 0) > 0 then return { code = "location_in_use", id = id } end

  location.deleted = true
  table.remove(locations.list, index)
  table.insert(locations.list, location)
  save_locations(operation, locations)
  return locations_reply("applied", locations)
end
