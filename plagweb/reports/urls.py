from django.urls import path

from plagweb.reports.views import decisions, overview, report

urlpatterns = [
    path("assignments/<uuid:pk>/", overview.assignment, name="assignment"),
    path("assignments/<uuid:pk>/graph/", overview.class_graph, name="graph"),
    path("assignments/<uuid:pk>/results.csv", overview.spreadsheet, name="spreadsheet"),
    path("assignments/<uuid:pk>/act/", decisions.act_on_many, name="act_on_many"),
    path("reports/<uuid:pk>/", report.report, name="report"),
    path("reports/<uuid:pk>/progress/", report.progress, name="progress"),
    path("reports/<uuid:pk>/matches/<int:number>/", report.match, name="match"),
    path("reports/<uuid:pk>/report.<slug:suffix>", report.export, name="export"),
    path("reports/<uuid:pk>/files/<int:position>/", report.original, name="original"),
    path("reports/<uuid:pk>/beside/<uuid:other_pk>/", report.pair, name="pair"),
    path("reports/<uuid:pk>/dismiss/<int:revision>/<int:number>/", decisions.dismiss, name="dismiss"),
    path("reports/<uuid:pk>/undo/<uuid:dismissal_pk>/", decisions.undo, name="undo"),
    path("reports/<uuid:pk>/exclusions/", decisions.exclusions, name="exclusions"),
    path("reports/<uuid:pk>/review/", decisions.review, name="review"),
    path("reports/<uuid:pk>/recheck/", decisions.recheck, name="recheck"),
]
