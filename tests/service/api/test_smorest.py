def test_the_document_has_none_of_the_library_s_schemas_or_responses(client):
    components = client.get("/openapi.json").json["components"]
    assert set(components) == {"schemas", "securitySchemes"}
    assert not {"Error", "PaginationMetadata"} & set(components["schemas"])
