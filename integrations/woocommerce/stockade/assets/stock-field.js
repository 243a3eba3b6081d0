// A disabled field is not sent, so saving a product never writes back a number that has gone stale.
jQuery(($) => {
  function disableLinkedFields() {
    $(".stockade-linked")
      .closest(".stock_fields, .show_if_variation_manage_stock")
      .find("input[name=_stock], input[name^=variable_stock]")
      .prop("disabled", true);
  }
  disableLinkedFields();
  $("#woocommerce-product-data").on("woocommerce_variations_loaded", disableLinkedFields);

  $("#the-list").on("click", ".editinline", (event) => {
    const note = $(event.target).closest("tr").find(".stockade-linked");
    // WordPress makes the quick-edit row in its own handler of this click.
    setTimeout(() => {
      const field = $("#the-list .quick-edit-row input[name=_stock]");
      if (note.length > 0) field.prop("disabled", true).after(note.clone());
    });
  });
});
