-- Puts archived SKUs back on sale. One that is not archived is left as it is.
--
-- Replies  first match wins: replayed, sku_not_found, what is wrong with a bundle's parts, applied

--include includes/bundles
--include includes/levels

function operations.restore_skus(operation)
  local function check()
    return check_lines(operation.shop, operation.lines, function(line)
      return not skus.get(operation.shop, line.sku) and { code = "sku_not_found" }
    end) or restoring_refusal(operation.shop, operation.lines)
  end

  return change_skus(operation, check, function(step)
    for _, line in ipairs(operation.lines) do
      local sku = skus.get(operation.shop, line.sku)
      if sku.archived then
        sku.archived = false
        count_in_bundles(operation.shop, sku.parts, 1)
        move(step, "restore", line.sku, 0, 0, 0, 0)
      end
    end
  end)
end
