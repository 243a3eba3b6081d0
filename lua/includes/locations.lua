--include includes/records
--include includes/skus

-- A shop has one record: {version, list, uses}. The list is in shipping order, of {id, name, sells, deleted}. `uses`
-- counts, by id, the SKUs that have units there and the open deliveries that name it.
local shop_locations = resident_records(keys.locations)

local MAIN, SET_ASIDE = "main", "set-aside"

local function locations_of(shop)
  return shop_locations.get(shop, "all") or {
    version = 0,
    list = { { id = MAIN, name = "Main", sells = true }, { id = SET_ASIDE, name = "Set aside", sells = false } },
    uses = {},
  }
end

-- Gives a deleted one too, and its place in the list.
local function find_in(locations, id)
  for index, location in ipairs(locations.list) do
    if location.id == id then return location, index end
  end
end

local MAIN_LOCATION = { id = MAIN, sells = true }

-- No id means `main`.
local function location_of(shop, id)
  if not id or id == MAIN then return MAIN_LOCATION end
  local location = find_in(locations_of(shop), id)
  return location and not location.deleted and location or nil
end

local function unknown_location(shop, id)
  return not location_of(shop, id) and { code = "location_not_found", id = id } or nil
end

local function unknown_location_in(shop, lines)
  for _, line in ipairs(lines) do
    local refusal = unknown_location(shop, line.location)
    if refusal then return refusal end
  end
end

local function count_use(shop, id, by)
  if id == MAIN or id == SET_ASIDE then return end
  local locations = locations_of(shop)
  locations.uses[id] = (locations.uses[id] or 0) + by
  shop_locations.put(shop, "all", locations)
end

local function save_locations(operation, locations)
  locations.version = locations.version + 1
  shop_locations.put(operation.shop, "all", locations)
  begin_step(operation).locations = { version = locations.version, list = copy_of(locations.list) }
end

local function locations_reply(code, locations)
  return { code = code, locations = copy_of(locations.list) }
end
