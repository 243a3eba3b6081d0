-- Renames a location, moves it to a position in the shipping order (0 is first), or both.
--
-- Replies  first match wins: location_not_found, applied

--include includes/locations

function operations.edit_location(operation)
  local refusal = unknown_location(operation.shop, operation.id)
  if refusal then return refusal end

  local locations = locations_of(operation.shop)
  local list, location, index = locations.list, find_in(locations, operation.id)
  location.name = operation.name or location.name
  if operation.position then
    table.remove(list, index)
    index = 1
    while index <= operation.position and list[index] and not list[index].deleted do index = index + 1 end
    table.insert(list, index, location)
  end
  save_locations(operation, locations)
  return locations_reply("applied", locations)
end
